"""The profile, `saywhy.yaml`: reading it, and what it says of inputs and audiences."""
