import threading


def join_workers():
    """Wait for the threads that were told to end, as the program itself never does."""
    for thread in threading.enumerate():
        if thread.name in ("descent-run", "descent-search"):
            thread.join(30)
