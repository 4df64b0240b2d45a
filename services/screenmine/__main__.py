"""`python -m screenmine` is the command line."""

from screenmine.cli import main

main()
