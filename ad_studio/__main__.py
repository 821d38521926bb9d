import sys

from ad_studio.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
