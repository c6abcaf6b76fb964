"""A lesson's page shows one part at a time."""


def open_part(page, name):
    """Turn to a part, with no step in the browser's history."""
    page.locator(f".part-steps [href='#{name}']").wait_for()
    page.evaluate("(name) => location.replace('#' + name)", name)
    page.locator(f".part-steps [href='#{name}'][aria-current]").wait_for()
