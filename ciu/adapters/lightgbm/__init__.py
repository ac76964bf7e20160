"""LightGBM's models, trees and files."""
