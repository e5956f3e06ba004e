"""A real nginx on loopback, with the configuration that docs/classroom.md shows."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

from tests.browser.driver import ROOT

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, port, upstream):
    """Only the ports and the certificate's files differ from the manual's."""
    (server,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/classroom.md").read_text("utf-8"), re.DOTALL)
    changes = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "http://127.0.0.1:8501": upstream,
        "/etc/ssl": str(folder),
    }
    for shown, own in changes.items():
        assert shown in server
        server = server.replace(shown, own)
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=class.test -keyout stats.key -out stats.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in _TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths} {server} }}"
    )
    log = folder / "nginx.log"
    process = subprocess.Popen([NGINX, "-c", folder / "nginx.conf", "-e", log])
    try:
        while not _listens(port):
            assert process.poll() is None, log.read_text()
            time.sleep(0.02)
        yield log
    finally:
        process.kill()
        process.wait()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
