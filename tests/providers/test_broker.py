import shutil
import socket
import subprocess

import pytest
from kombu.exceptions import OperationalError

from evigraph.providers.tasks.broker import Broker


@pytest.fixture
def redis_over_tls(tmp_path):
    """Its port, and its own certificate, which names only 127.0.0.1."""
    if not (shutil.which("redis-server") and shutil.which("openssl")):
        pytest.skip("It needs redis-server and openssl.")
    request = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out cert -subj /CN=test"
    )
    names = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", *request.split(), *names], cwd=tmp_path, capture_output=True, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--bind 127.0.0.1 --port 0 --tls-port {port} --tls-cert-file cert --tls-key-file key"
    command = ["redis-server", *options.split(), "--tls-auth-clients", "no"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE) as process:
        if not any(b"Ready to accept" in line for line in process.stdout):
            pytest.skip("This redis-server was built without TLS.")
        yield port, tmp_path / "cert"
        process.kill()


def test_celery_verifies_the_certificate_and_its_name(redis_over_tls):
    port, certificate = redis_over_tls

    def connect(url):
        with Broker(url).celery.connection_for_write() as connection:
            return connection.ensure_connection(max_retries=0).connected

    assert connect(f"rediss://127.0.0.1:{port}/0?ssl_ca_certs={certificate}")
    for url in (f"rediss://127.0.0.1:{port}/0", f"rediss://localhost:{port}/0?ssl_ca_certs={certificate}"):
        with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
            connect(url)
