"""From a model, its reference data and a profile to the Project that everything else works from."""
