# For a Prometheus on the network tablee_default, with rules.yml and alerts.yml beside this file.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml, alerts.yml]

scrape_configs:
  - job_name: tablee
    dns_sd_configs:
      - names: [api]
        type: A
        port: 8000
