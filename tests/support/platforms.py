"""Local stand-ins for Slack, Telegram and Messenger. Each sends what its platform would, and holds it to its limits."""

import hmac
import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from urllib.parse import parse_qsl, urlencode

SECRET = "a-stand-in"
CREDENTIALS = {
    "stand_ins.Slack": {"slack_token": "xoxb-1", "slack_signing_secret": SECRET},
    "stand_ins.Telegram": {"access_token": "1:a", "verify": "bank_bot", "webhook_url": "http://127.0.0.1/unused"},
    "stand_ins.Facebook": {"verify": "a", "secret": SECRET, "page-access-token": "a"},
}


class Slack:
    name = "slack"

    def request(self, user, text, is_tap):
        if is_tap:
            tap = {"user": {"id": user}, "channel": {"id": "D1"}, "actions": [{"type": "button", "value": text}]}
            kind, body = "application/x-www-form-urlencoded", urlencode({"payload": json.dumps(tap)})
        else:
            event = {"type": "message", "channel_type": "im", "channel": "D1", "user": user, "text": text}
            kind, body = "application/json", json.dumps({"event": event})
        now = str(int(time.time()))
        signature = hmac.digest(SECRET.encode(), f"v0:{now}:{body}".encode(), "sha256").hex()
        return body, {"Content-Type": kind, "X-Slack-Request-Timestamp": now, "X-Slack-Signature": f"v0={signature}"}

    def shown(self, sent):
        elements = sent["blocks"][1]["elements"] if "blocks" in sent else []
        buttons = [(each["text"]["text"], each["value"]) for each in elements]
        assert len(sent["text"]) <= 3000 and "<" not in sent["text"]
        assert all(len(title) <= 75 and len(value) <= 2000 for title, value in buttons)
        return sent["text"], buttons


class Telegram:
    name = "telegram"

    def request(self, user, text, is_tap):
        message = {"message_id": 1, "date": 0, "chat": {"id": int(user), "type": "private"}, "text": text}
        update = {"callback_query": {"id": "1", "data": text, "message": message}} if is_tap else {"message": message}
        return json.dumps({"update_id": 1, **update}), {"Content-Type": "application/json"}

    def shown(self, sent):
        rows = json.loads(sent.get("reply_markup", "{}")).get("inline_keyboard", [])
        buttons = [(each["text"], each["callback_data"]) for row in rows for each in row]
        assert len(sent["text"]) <= 4096 and all(len(data.encode()) <= 64 for _, data in buttons)
        return sent["text"], buttons


class Messenger:
    name = "facebook"

    def request(self, user, text, is_tap):
        content = {"postback": {"payload": text}} if is_tap else {"message": {"text": text}}
        body = json.dumps({"entry": [{"messaging": [{"sender": {"id": user}, **content}]}]})
        signature = hmac.digest(SECRET.encode(), body.encode(), "sha1").hex()
        return body, {"Content-Type": "application/json", "X-Hub-Signature": f"sha1={signature}"}

    def shown(self, sent):
        content = sent["message"].get("attachment", {}).get("payload", sent["message"])
        buttons = [(each["title"], each["payload"]) for each in content.get("buttons", ())]
        assert len(content["text"]) <= (640 if buttons else 2000)
        assert len(buttons) <= 3 and all(len(title) <= 20 for title, _ in buttons)
        return content["text"], buttons


@contextmanager
def listening():
    """Gives its address, and a queue of the messages that were sent to people."""
    received = Queue()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            sent = json.loads(body) if "json" in self.headers.get("Content-Type", "") else dict(parse_qsl(body))
            if "text" in sent or "message" in sent:
                received.put(sent)
            reply = json.dumps({"ok": True, "result": {"id": 1, "is_bot": True, "username": "bank_bot"}}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", received
        finally:
            server.shutdown()
