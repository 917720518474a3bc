"""Has a Celery worker, on any machine, do a task for this home. Start at `running.py`.

The broker carries only ids. A task's payload and result are encrypted files in the shared folder. SQLite
stays on the home's own disk: a worker is sent the rows that it needs, and returns those that it has added.
"""
