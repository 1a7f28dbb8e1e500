"""A visitor without a browser: it asks for the page, and talks to the kernel as the page would."""

import json
import re
import time
import uuid
from contextlib import contextmanager

import requests
from websockets.sync.client import connect


class WireVisitor:
    def __init__(self, url, seconds=300, **query):
        self.url, self.http = url, requests.Session()
        self.http.trust_env = False
        deadline, page = time.monotonic() + seconds, b""
        with self.http.get(url, params=query, timeout=seconds, stream=True) as answer:
            answer.raise_for_status()
            # Voilà sends signs of life for ever while a notebook hangs.
            for chunk in answer.iter_content(None):
                page += chunk
                if time.monotonic() > deadline:
                    raise TimeoutError
        self.kernel_id = re.search(r'"kernelId": "([\w-]+)"', page.decode())[1]
        self.widget_id = re.search(r'"model_id": "(\w+)"', page.decode())[1]
        self.socket = None

    def kernel_status(self):
        return self.http.get(f"{self.url}api/kernels/{self.kernel_id}").status_code

    def leave(self):
        """As Voilà's page does when it is closed."""
        address = f"{self.url}voila/api/shutdown/{self.kernel_id}"
        return self.http.post(address, {"_xsrf": self.http.cookies["_xsrf"]}).status_code

    @contextmanager
    def connected(self, **options):
        address = f"ws{self.url.removeprefix('http')}api/kernels/{self.kernel_id}/channels"
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies)
        with connect(
            f"{address}?session_id={uuid.uuid4()}",
            additional_headers={"Cookie": cookies},
            proxy=None,
            max_size=None,
            max_queue=None,
            open_timeout=60,
            **options,
        ) as self.socket:
            yield self

    def send(self, kind, content, channel="shell", metadata=None):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": metadata or {}}
        self.socket.send(json.dumps({**message, "content": content, "channel": channel}))
        return header["msg_id"]

    def receive(self, seconds=60):
        return json.loads(self.socket.recv(seconds))

    def messages_until_answered(self):
        """All that the kernel says up to its reply to a request made now."""
        asked, messages = self.send("kernel_info_request", {}), []
        while True:
            messages.append(message := self.receive())
            if message["channel"] == "shell" and message["parent_header"]["msg_id"] == asked:
                return messages

    def tell_widget(self, comm_id, data):
        self.send("comm_msg", {"comm_id": comm_id, "data": data})

    def tell_dashboard(self, **content):
        self.tell_widget(self.widget_id, {"method": "custom", "content": {"view": "x", **content}})

    def greet(self):
        room = {"width": 1000, "height": 700}
        self.tell_dashboard(hello={**room, "links": [], "address": self.url, "served": True})

    def move_slider(self, control, position, number=1):
        self.tell_dashboard(gesture={"number": number, "control": control, "moved": position})

    def frames(self, seconds=60):
        """The dashboard's frames, each acknowledged as a 60 Hz screen would, until it rests."""
        while True:
            frame = self.receive(seconds)["content"].get("data", {}).get("content", {})
            if "frame" in frame:
                time.sleep(max(1 / 60, frame["wake"] or 0))
                self.tell_dashboard(painted=frame["frame"], woken=bool(frame["wake"]))
                yield frame
                if frame["wake"] is None:
                    return

    def wait_to_see(self, text, seconds=60):
        """Read frames until one shows `text`, even if the dashboard rests before that."""
        while not any(text in "".join(frame["parts"].values()) for frame in self.frames(seconds)):
            pass
