"""XGBoost's models, trees and files."""
