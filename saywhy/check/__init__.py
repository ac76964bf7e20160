"""`saywhy check`: where the explanations would be poor, or the model is suspect."""

from saywhy.check.findings import Finding, Level
from saywhy.check.run import Report, check

__all__ = ["Finding", "Level", "Report", "check"]
