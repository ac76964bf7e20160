"""What is true of a model, a case or a group. Answers, letters and pictures all start from here."""
