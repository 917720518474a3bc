FROM python:3.12-slim AS build
RUN python -m venv /opt/evigraph
COPY . /source
RUN /opt/evigraph/bin/pip install --no-cache-dir --disable-pip-version-check '/source[ocr]'

FROM python:3.12-slim
RUN useradd --create-home --uid 10001 evigraph \
    && install --directory --owner evigraph --group evigraph --mode 700 /data /data/files /downloads
COPY --from=build /opt/evigraph /opt/evigraph
ENV PATH=/opt/evigraph/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    EVIGRAPH_HOME=/data \
    EVIGRAPH_DOWNLOADS=/downloads
USER evigraph
WORKDIR /home/evigraph
VOLUME ["/data", "/downloads"]
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import http.client as h, sys; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/ready'); sys.exit(c.getresponse().status != 200)"]
CMD ["evigraph", "serve", "--host", "0.0.0.0"]
