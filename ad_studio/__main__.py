from ad_studio.cli.main import launch

if __name__ == "__main__":
    launch()
