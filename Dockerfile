FROM python:3.12-slim-trixie

# Pango is what WeasyPrint needs to make PDFs. pg_dump makes the backup before an upgrade, and must be no older than
# the server in docker-compose.yml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0 \
        postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

COPY . /source
RUN pip install --no-cache-dir /source && rm -rf /source \
    && useradd --create-home roundkeeper && install -d -o roundkeeper -m 700 /data

USER roundkeeper
ENV ROUNDKEEPER_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["roundkeeper", "host", "--address", "0.0.0.0"]
