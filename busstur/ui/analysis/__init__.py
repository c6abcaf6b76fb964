"""Any position: each call’s odds, and what each count would say."""
