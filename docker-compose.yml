# Playlog with Kafka, Cassandra, Prometheus and Grafana on one machine. See docs/compose.md.
name: playlog

x-connections: &connections
  KAFKA_BOOTSTRAP_SERVERS: kafka:19092
  CASSANDRA_CONTACT_POINTS: cassandra:9042

x-playlog: &playlog
  build: .
  environment: *connections
  # Time for an ingester to store what it holds and commit.
  stop_grace_period: 30s

x-service: &service
  <<: *playlog
  restart: unless-stopped
  depends_on:
    schema:
      condition: service_completed_successfully
    # A new container has a new address, and the driver looks the name up only once.
    cassandra:
      condition: service_healthy
      restart: true

x-check: &check
  interval: 5s
  timeout: 5s
  retries: 3
  start_period: 3m

services:
  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:9092:9092
    # Setting one variable discards the image's whole default configuration, so all of it is here.
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: NETWORK
      KAFKA_LISTENERS: HOST://:9092,NETWORK://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,NETWORK://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,NETWORK:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      # A misspelt topic should fail, not swallow plays.
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      <<: *check
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/19092"]

  cassandra:
    image: cassandra:5.0.9
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:9042:9042
    environment:
      CASSANDRA_CLUSTER_NAME: playlog
      MAX_HEAP_SIZE: 2G
    # The default commit log acknowledges first and syncs later, so a killed single node loses acknowledged writes.
    # Snapshots would keep dropped tables, and the plays in them, on disk. The image has a variable for neither.
    command:
      - bash
      - -ec
      - |
        sed -i -E '/^(commitlog_sync|commitlog_sync_period|auto_snapshot):/d' "$$CASSANDRA_CONF/cassandra.yaml"
        printf '\ncommitlog_sync: batch\nauto_snapshot: false\n' >> "$$CASSANDRA_CONF/cassandra.yaml"
        exec docker-entrypoint.sh cassandra -f
    volumes:
      - cassandra:/var/lib/cassandra
    healthcheck:
      <<: *check
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/9042"]

  schema:
    <<: *playlog
    command: [schema]
    depends_on:
      kafka:
        condition: service_healthy
      cassandra:
        condition: service_healthy

  # It publishes no port, so that it can be scaled.
  ingester:
    <<: *service
    command: [ingest, --host=0.0.0.0]
    healthcheck:
      <<: *check
      test: [CMD, wget, -qO-, "http://127.0.0.1:8081/readyz"]

  api:
    <<: *service
    # In a container it must listen on every address, but the port is published on loopback alone.
    command: [serve, --host=0.0.0.0, --allow-unauthenticated, --allowed-hosts=api]
    environment:
      <<: *connections
      PLAYLOG_API_TOKEN: ${PLAYLOG_API_TOKEN-}
    ports:
      - 127.0.0.1:8080:8080
    healthcheck:
      <<: *check
      test: [CMD, wget, -qO-, "http://127.0.0.1:8080/readyz"]

  load:
    <<: *playlog
    profiles: [load]
    command: [load, --rate=2000, --duration=10m, --read-rate=50]
    environment:
      <<: *connections
      PLAYLOG_API_TOKEN: ${PLAYLOG_API_TOKEN-}
      PLAYLOG_API_URL: http://api:8080
      PLAYLOG_LOAD_METRICS_HOST: 0.0.0.0
    depends_on:
      ingester:
        condition: service_healthy
      api:
        condition: service_healthy

  prometheus:
    image: prom/prometheus:v3.13.5
    restart: unless-stopped
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./monitoring/prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
    healthcheck:
      <<: *check
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/ready"]

  grafana:
    image: grafana/grafana:13.2.3
    restart: unless-stopped
    ports:
      - 127.0.0.1:3000:3000
    # Anyone on this machine may look, and nobody can log in, so the default admin password opens nothing.
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_BASIC_ENABLED: "false"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      # Otherwise each start replaces the image's Prometheus plugin, and a failed download leaves the dashboards none.
      GF_PLUGINS_PREINSTALL_AUTO_UPDATE: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/pipeline.json
    volumes:
      - ./monitoring/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./monitoring/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./monitoring/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on:
      - prometheus
    healthcheck:
      <<: *check
      test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]

volumes:
  kafka:
  cassandra:
  prometheus:
  grafana:
