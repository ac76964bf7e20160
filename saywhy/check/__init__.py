"""`saywhy check`: where the explanations would be poor, or the model is suspect."""
