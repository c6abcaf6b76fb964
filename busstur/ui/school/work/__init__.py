"""The pupil's side of set work: signing in, the log of tries, and handing in."""
