def assert_close(estimate, figure, slack=0):
    """Within twice the 95% interval, so that a new random stream does not fail a true figure."""
    assert abs(estimate.value - figure) <= estimate.high - estimate.low + slack
