# promtool test rules monitoring/prometheus/rules-test.yml
rule_files:
  - rules.yml

evaluation_interval: 15s

tests:
  - name: a stall fires when records wait and none is stored, and ends when writes resume
    interval: 30s
    input_series:
      - {series: 'playlog_lag_records{topic="plays", partition="0"}', values: 5x10 100+100x9 5x10}
      - {series: 'playlog_records_stored_total{topic="plays"}', values: 0+100x10 1000x9 2000+100x10}
    alert_rule_test:
      - {eval_time: 6m, alertname: PlaylogStalled}
      - eval_time: 8m
        alertname: PlaylogStalled
        exp_alerts: &stalled
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Nothing is being stored. Records are waiting, or no ingester is reading Kafka.
              runbook: docs/runbook.md#playlogstalled
      - {eval_time: 12m, alertname: PlaylogStalled}

  - name: an idle pipeline is not stalled, but one without an ingester is
    interval: 30s
    input_series:
      - {series: 'playlog_lag_records{topic="plays", partition="0"}', values: 0x20 stale}
      - {series: 'playlog_records_stored_total{topic="plays"}', values: 7x20 stale}
    alert_rule_test:
      - {eval_time: 10m, alertname: PlaylogStalled}
      - {eval_time: 12m, alertname: PlaylogStalled, exp_alerts: *stalled}

  - name: Kafka is unreachable once the last ingester has lost it
    interval: 1m
    input_series:
      - series: kafka_consumer_coordinator_last_heartbeat_seconds_ago{job="playlog-ingester", instance="a"}
        values: 2+60x10
      - series: kafka_consumer_coordinator_last_heartbeat_seconds_ago{job="playlog-ingester", instance="b"}
        values: 2x4 60+60x5
    alert_rule_test:
      - {eval_time: 4m, alertname: PlaylogKafkaUnreachable}
      - eval_time: 7m
        alertname: PlaylogKafkaUnreachable
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No ingester can reach Kafka.
              runbook: docs/runbook.md#playlogkafkaunreachable

  - name: one partition falling further behind fires
    interval: 1m
    input_series:
      - {series: 'playlog_lag_seconds{topic="plays", partition="0"}', values: 0x20}
      - {series: 'playlog_lag_seconds{topic="plays", partition="1"}', values: 0+30x20}
    alert_rule_test:
      - {eval_time: 6m, alertname: PlaylogLagGrowing}
      - eval_time: 10m
        alertname: PlaylogLagGrowing
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Ingestion is 5m 0s behind and is not catching up.
              runbook: docs/runbook.md#playloglaggrowing

  - name: a large lag that shrinks does not fire
    interval: 1m
    input_series:
      - {series: 'playlog_lag_seconds{topic="plays", partition="0"}', values: 3600-60x20}
    alert_rule_test:
      - {eval_time: 15m, alertname: PlaylogLagGrowing}

  - name: one dead letter fires for 15 minutes, under its reason
    interval: 1m
    input_series:
      - {series: 'process_uptime_seconds{instance="a"}', values: 86400+60x30}
      - {series: 'playlog_records_dead_lettered_total{instance="a", reason="timestamp"}', values: 3x4 4x25}
      - {series: 'playlog_records_dead_lettered_total{instance="a", reason="title"}', values: 9x30}
    alert_rule_test:
      - {eval_time: 4m, alertname: PlaylogDeadLetters}
      - eval_time: 6m
        alertname: PlaylogDeadLetters
        exp_alerts:
          - exp_labels: {severity: warning, reason: timestamp}
            exp_annotations:
              summary: Records were rejected in the last 15 minutes (timestamp).
              runbook: docs/runbook.md#playlogdeadletters
      - {eval_time: 21m, alertname: PlaylogDeadLetters}

  - name: a source that stalls in any ingester fires, until it recovers
    interval: 1m
    input_series:
      - {series: 'playlog_source_stalled{instance="a", topic="playback", cause="registry"}', values: 0x2 1x3 0x3}
      - {series: 'playlog_source_stalled{instance="b", topic="playback", cause="registry"}', values: 0x10}
    alert_rule_test:
      - {eval_time: 2m, alertname: PlaylogSourceStalled}
      - eval_time: 5m
        alertname: PlaylogSourceStalled
        exp_alerts:
          - exp_labels: {severity: critical, topic: playback, cause: registry}
            exp_annotations:
              summary: Records of source playback wait because of its registry.
              runbook: docs/runbook.md#playlogsourcestalled
      - {eval_time: 8m, alertname: PlaylogSourceStalled}

  - name: records lost to retention fire
    interval: 1m
    input_series:
      - {series: 'process_uptime_seconds{instance="a"}', values: 86400+60x10}
      - {series: 'playlog_records_lost_total{instance="a"}', values: 0x4 250x5}
    alert_rule_test:
      - {eval_time: 4m, alertname: PlaylogRecordsLost}
      - eval_time: 6m
        alertname: PlaylogRecordsLost
        exp_alerts: &lost
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Kafka deleted records before they were stored.
              runbook: docs/runbook.md#playlogrecordslost

  - name: a loss found before an ingester's first scrape fires too, for an hour
    interval: 1m
    input_series:
      - {series: 'process_uptime_seconds{instance="a"}', values: 5+60x70}
      - {series: 'playlog_records_lost_total{instance="a"}', values: 250x70}
    alert_rule_test:
      - {eval_time: 1m, alertname: PlaylogRecordsLost, exp_alerts: *lost}
      - {eval_time: 62m, alertname: PlaylogRecordsLost}

  - name: failed queries fire, while the callers' own mistakes and failed probes do not
    interval: 1m
    input_series:
      - {series: 'playlog_api_request_seconds_count{route="/v1/albums", status="200"}', values: 0+50x30}
      - {series: 'playlog_api_request_seconds_count{route="/v1/albums", status="400"}', values: 0+40x30}
      - {series: 'playlog_api_request_seconds_count{route="/readyz", status="503"}', values: 0+40x30}
      - {series: 'playlog_api_request_seconds_count{route="/v1/albums", status="503"}', values: _x10 0+10x20}
    alert_rule_test:
      - {eval_time: 10m, alertname: PlaylogApiErrors}
      - eval_time: 20m
        alertname: PlaylogApiErrors
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: The API fails 10% of its queries.
              runbook: docs/runbook.md#playlogapierrors

  - name: the API is down when its last instance is, or has gone
    interval: 1m
    input_series:
      - {series: 'up{job="playlog-api", instance="a"}', values: 0x10 stale}
      - {series: 'up{job="playlog-api", instance="b"}', values: 1x5 0x4 stale}
    alert_rule_test:
      - {eval_time: 5m, alertname: PlaylogApiDown}
      - eval_time: 8m
        alertname: PlaylogApiDown
        exp_alerts: &down
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No instance of the API answers.
              runbook: docs/runbook.md#playlogapidown
      - {eval_time: 15m, alertname: PlaylogApiDown, exp_alerts: *down}
