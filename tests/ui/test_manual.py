"""The manual's page of keys comes from the action table. Run this file to write it again."""

from pathlib import Path

from ad_studio.ui.actions import MENUS

PAGE = Path(__file__).parents[2] / "docs/keys.md"
OPENING = """# Keys

F1 lists these and changes them. While you type, letters, Space and the arrows belong to the text, so use a command's
other key. On a Mac, Ctrl is Command.
"""


def page():
    parts = [OPENING]
    for title, commands in MENUS.items():
        keyed = [command for command in commands if command and command.keys]
        rows = (
            f"| {c.title.rstrip('…')} | {', '.join(dict.fromkeys(k.replace('Return', 'Enter') for k in c.keys))} |"
            for c in keyed
        )
        parts.append("\n".join([f"## {title.replace('&', '')}\n\n| Command | Keys |\n|---|---|", *rows, ""]))
    return "\n".join(parts)


def test_the_manual_lists_todays_keys():
    assert PAGE.read_text(encoding="utf-8") == page()


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
