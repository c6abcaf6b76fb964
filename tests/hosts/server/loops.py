import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_to_end(coroutine):
    """In a thread, since Playwright keeps a loop running in the main one after a browser test."""
    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, coroutine).result()
