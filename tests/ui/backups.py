"""Saves and restores a backup through its page."""

from tests.driver import Driver


def backup_of(storage):
    driver = Driver("?page=saved", storage=storage)
    driver.click("Save a backup")
    return driver.downloads["busstur-backup.json"]


def restored(content, storage):
    driver = Driver("?page=saved", storage=storage)
    driver.upload(content)
    return driver
