"""scikit-learn's estimators and Pipelines, their trees, and skops files."""
