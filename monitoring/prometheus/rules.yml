groups:
  - name: playlog
    rules:
      # Each alert is a threshold on one of these signals, which have a value in good times too.

      # During a rebalance two ingesters can both report a partition.
      - record: playlog:lag_records:sum
        expr: sum(max by (topic, partition) (playlog_lag_records))

      - record: playlog:lag_seconds:max
        expr: max(playlog_lag_seconds)

      - record: playlog:records_stored:rate1m
        expr: sum(rate(playlog_records_stored_total[1m]))

      - record: playlog:kafka_silence_seconds:min
        expr: min(kafka_consumer_coordinator_last_heartbeat_seconds_ago{job="playlog-ingester"})

      # increase() misses what a process counted before its first scrape, so a young one gives its whole count.
      - record: playlog:records_dead_lettered:increase15m
        expr: |
          sum by (reason) (
            playlog_records_dead_lettered_total and on (job, instance) process_uptime_seconds < 15 * 60
            or increase(playlog_records_dead_lettered_total[15m]))

      - record: playlog:records_lost:increase1h
        expr: |
          sum(
            playlog_records_lost_total and on (job, instance) process_uptime_seconds < 60 * 60
            or increase(playlog_records_lost_total[1h]))

      - record: playlog:source_stalled:max
        expr: max by (topic, cause) (playlog_source_stalled)

      - record: playlog:api_errors:ratio_rate5m
        expr: |
          (sum(rate(playlog_api_request_seconds_count{route=~"/v1/.*", status=~"5.."}[5m])) or vector(0))
          / sum(rate(playlog_api_request_seconds_count{route=~"/v1/.*"}[5m]))

      - record: playlog:api_up:sum
        expr: sum(up{job="playlog-api"}) or vector(0)

      # The ingesters report the lag, so it is absent when none is up or none has been given a partition.
      - alert: PlaylogStalled
        expr: |
          playlog:lag_records:sum > 0 and playlog:records_stored:rate1m == 0
          or absent(playlog:lag_records:sum)
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Nothing is being stored. Records are waiting, or no ingester is reading Kafka.
          runbook: docs/runbook.md#playlogstalled

      # Without Kafka the end offsets are unknown, so the lag stays as it was and no stall shows.
      - alert: PlaylogKafkaUnreachable
        expr: playlog:kafka_silence_seconds:min > 30
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No ingester can reach Kafka.
          runbook: docs/runbook.md#playlogkafkaunreachable

      - alert: PlaylogSourceStalled
        expr: playlog:source_stalled:max > 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: Records of source {{ $labels.topic }} wait because of its {{ $labels.cause }}.
          runbook: docs/runbook.md#playlogsourcestalled

      - alert: PlaylogLagGrowing
        expr: playlog:lag_seconds:max > 60 and deriv(playlog:lag_seconds:max[5m]) >= 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Ingestion is {{ $value | humanizeDuration }} behind and is not catching up.
          runbook: docs/runbook.md#playloglaggrowing

      - alert: PlaylogDeadLetters
        expr: playlog:records_dead_lettered:increase15m > 0
        labels:
          severity: warning
        annotations:
          summary: Records were rejected in the last 15 minutes ({{ $labels.reason }}).
          runbook: docs/runbook.md#playlogdeadletters

      - alert: PlaylogRecordsLost
        expr: playlog:records_lost:increase1h > 0
        labels:
          severity: critical
        annotations:
          summary: Kafka deleted records before they were stored.
          runbook: docs/runbook.md#playlogrecordslost

      - alert: PlaylogApiErrors
        expr: playlog:api_errors:ratio_rate5m > 0.01
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: The API fails {{ $value | humanizePercentage }} of its queries.
          runbook: docs/runbook.md#playlogapierrors

      - alert: PlaylogApiDown
        expr: playlog:api_up:sum == 0
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No instance of the API answers.
          runbook: docs/runbook.md#playlogapidown
