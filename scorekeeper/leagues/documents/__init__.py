"""What the API and the pages show of a club. Each function makes a fixed number of queries.

Check the caller with `permissions` first. Ids of members are strings throughout.
"""
