apiVersion: 1

providers:
  - name: Playlog
    type: file
    options:
      path: /etc/grafana/dashboards
