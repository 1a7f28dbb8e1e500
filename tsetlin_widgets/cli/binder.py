"""A Binder launch link, from a git remote or a repository's address."""

import re
import subprocess
import sys
from urllib.parse import quote, urlsplit

from .. import links

BINDER = "https://mybinder.org"


def launch_link(view: str | None, repository: str | None, ref: str) -> str:
    if view is not None:
        links.decode(view)
    if repository is None:
        remotes = (_git("remote") or "").split()
        name = "origin" if "origin" in remotes or not remotes else remotes[0]
        repository = _git("remote", "get-url", name)
    if not repository:
        raise ValueError("There is no git remote here. Name the repository with --repo OWNER/NAME.")
    launch = f"{BINDER}/v2/{_provider_path(repository)}/{_commit(ref)}"
    return links.binder_link(launch, view and links.value_in(view))


def _git(*arguments: str) -> str | None:
    done = subprocess.run(["git", *arguments], capture_output=True, text=True, check=False)
    return None if done.returncode else done.stdout.strip()


def _provider_path(repository: str) -> str:
    """A user name or a password in the address is left out."""
    if re.fullmatch(r"\w[\w-]*/[\w.-]+", repository):
        repository = f"github.com/{repository}"
    if "://" not in repository:
        repository = "ssh://" + repository.replace(":", "/", 1)
    address = urlsplit(repository)
    host, path = address.hostname or "", address.path.strip("/").removesuffix(".git")
    if "." not in host.strip(".") or not path:
        raise ValueError(
            f"Binder cannot fetch {host + address.path!r}. Give a public repository's address, "
            "like --repo https://github.com/OWNER/NAME."
        )
    if host.removeprefix("www.") == "github.com":
        return "gh/" + "/".join(path.split("/")[:2])
    if host == "gitlab.com":
        return "gl/" + quote(path, safe="")
    port = f":{address.port}" if address.port and address.scheme == "https" else ""
    return "git/" + quote(f"https://{host}{port}{address.path}", safe="")


def _commit(ref: str) -> str:
    if re.fullmatch(r"[0-9a-f]{40}", ref):
        return ref
    commit = _git("rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    if (
        commit is None
        or _git("cat-file", "-e", f"{commit}:{links.DASHBOARD_IN_REPOSITORY}") is None
    ):
        raise ValueError(
            f"{ref!r} names no commit here that holds {links.DASHBOARD_IN_REPOSITORY}. Run this in "
            "a checkout of the repository, or give all 40 digits of the commit with --ref."
        )
    if not _git("branch", "--remotes", "--contains", commit):
        print(
            f"Push commit {commit[:10]} first: no remote branch is known to hold it.",
            file=sys.stderr,
        )
    return commit
