"""Servers of the tests' own: PostgreSQL, saywhy and nginx. Each ends with its `with`."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import needs
import psycopg

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    upstream saywhy {{ {workers} }}
    server {{
        listen 127.0.0.1:{port};
        location {prefix} {{
            proxy_pass http://saywhy/;
            proxy_set_header X-Forwarded-For $remote_addr;
            add_header X-Worker $upstream_addr always;
        }}
    }}
}}
"""


@contextmanager
def postgresql_cluster():
    """Gives the folder that holds its socket."""
    initdb = needs.initdb()
    # PostgreSQL refuses to run as root, and no other user can enter pytest's own folders.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="saywhy-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(initdb).resolve().with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=saywhy", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run("pg_ctl", "--log=log", "-o", f"-k {folder} -c listen_addresses='' -c fsync=off", "start")
        try:
            yield folder
        finally:
            run("pg_ctl", "--mode=immediate", "stop")


def new_database(cluster):
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(host=cluster, user="saywhy", dbname="postgres", autocommit=True) as database:
        database.execute(f"CREATE DATABASE {name}")
    return f"postgresql://saywhy@/{name}?host={cluster}"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def starting(*arguments, token):
    """Gives the process of `saywhy serve`, whose address `address_of` waits for."""
    command = [sys.executable, "-m", "saywhy", "serve", *map(str, arguments), "--port", "0"]
    environment = {name: value for name, value in os.environ.items() if name != "SAYWHY_URL"} | {"SAYWHY_TOKEN": token}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield server
        finally:
            server.terminate()


def address_of(server):
    return re.search(r"http://([^/]+)/", server.stdout.readline())[1]


@contextmanager
def proxy(folder, port, prefix, workers):
    """nginx, which takes the workers in turn."""
    upstream = " ".join(f"server {each};" for each in workers)
    (folder / "nginx.conf").write_text(NGINX.format(port=port, prefix=prefix, workers=upstream))
    with subprocess.Popen([needs.nginx(), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            while not (folder / "nginx.pid").exists():
                assert nginx.poll() is None, "nginx didn't start."
                time.sleep(0.02)
            yield
        finally:
            nginx.terminate()
