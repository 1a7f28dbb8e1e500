"""The `tsetlin-widgets` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tsetlin-widgets",
        description="Serve the dashboard of Tsetlin's learning automata, and open it.",
    )
    parser.add_argument("--version", action="version", version=version("tsetlin-widgets"))
    parser.add_argument(
        "--ip", default="localhost", help="the address to listen on (default: localhost)"
    )
    parser.add_argument("--port", type=int, help="default: 8866; 0 picks a free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--token", help="default: none on localhost, a random one elsewhere; '' for none"
    )
    parser.add_argument(
        "--host-name",
        action="append",
        default=[],
        metavar="NAME",
        help="one more name that a server without a token answers to",
    )
    parser.add_argument(
        "--max-visitors",
        type=int,
        default=300,
        metavar="N",
        help="pages open at once; the next is asked to wait (default: %(default)s)",
    )
    parser.add_argument(
        "--preheat", type=int, default=2, metavar="N", help="kernels started ahead (default: 2)"
    )
    parser.add_argument(
        "--no-fork", action="store_true", help="start each kernel afresh, as on macOS and Windows"
    )
    commands = parser.add_subparsers(dest="command", title="other commands")

    lab = commands.add_parser("lab", help="copy the lessons to a folder and open JupyterLab there")
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("tsetlin-lessons"),
        help="default: ./%(default)s",
    )
    # They may stand before "lab" too, and a default here would overrule that.
    unset = argparse.SUPPRESS
    lab.add_argument("--ip", default=unset, help="the address to listen on (default: localhost)")
    lab.add_argument("--port", type=int, default=unset, help="default: 8888, or the next free one")
    lab.add_argument("--token", default=unset, help="default: a random one")
    lab.add_argument("--no-browser", action="store_true", default=unset, help="do not open one")
    lab.add_argument("--allow-root", action="store_true", help="let it run as root, in a container")

    link = commands.add_parser("link", help="print a Binder link, pinned to a commit")
    link.add_argument(
        "view", nargs="?", help="what an explorer's Link button gave (default: the first view)"
    )
    link.add_argument(
        "--repo", help="a repository's address, or OWNER/NAME on GitHub (default: the git remote)"
    )
    link.add_argument("--ref", default="HEAD", help="a commit, tag or branch (default: HEAD)")

    commands.add_parser("warm", help="compile the numerical kernels now, so that no visitor waits")
    return parser


def main(arguments: Sequence[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    try:
        # Each command loads only what it needs.
        if options.command == "link":
            from .binder import launch_link

            print(launch_link(options.view, options.repo, options.ref))
        elif options.command == "lab":
            from .lessons import open_lab

            flags = ["--no-browser"] * options.no_browser + ["--allow-root"] * options.allow_root
            open_lab(options.folder, options.ip, options.port, options.token, flags)
        elif options.command == "warm":
            from .warm import warm

            warm()
        else:
            from .server import ServerOptions, serve

            del options.command
            serve(ServerOptions(**vars(options)))
    except (ValueError, OSError) as error:
        sys.exit(f"tsetlin-widgets: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
