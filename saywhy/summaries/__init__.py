"""A decision, a score, reasons and a sentence beside each of many cases."""
