# Prometheus rules. docs/deploy.md says what to do about each.
groups:
  - name: screenmine
    rules:
      - alert: ScreenmineGatewayDown
        expr: absent(up{job="screenmine", service="gateway"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No gateway answers, so calls fail and jobs stand still.
      - alert: ScreenmineServiceDown
        expr: up{job="screenmine"} == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A replica of {{ $labels.service }} does not answer."
      - alert: ScreenmineOutage
        expr: sum by (namespace, service) (rate(screenmine_outages_total[2m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.service }} cannot reach NATS, the store or Triton."
      - alert: ScreenmineJobsStalled
        expr: |
          max by (namespace) (min_over_time(screenmine_running_jobs[5m])) > 0
            unless sum by (namespace) (rate(screenmine_tasks_total[5m])) > 0
        for: 30m
        labels: {severity: critical}
        annotations:
          summary: Jobs are running, but no task has ended for half an hour.
      - alert: ScreenmineBacklog
        expr: max by (namespace, queue) (screenmine_queued_tasks) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "Tasks have waited for a {{ $labels.queue }} worker for an hour on end."
      # A counter with labels first appears at 1, which `increase` alone would miss.
      - alert: ScreenmineTaskFailed
        expr: |
          increase(screenmine_tasks_total{outcome="failed"}[15m]) > 0
            or (screenmine_tasks_total{outcome="failed"} unless screenmine_tasks_total offset 15m)
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.kind }} task failed, and its job with it."
      - alert: ScreenmineInternalErrors
        expr: |
          increase(screenmine_calls_total{code="INTERNAL"}[15m]) > 0
            or (screenmine_calls_total{code="INTERNAL"} unless screenmine_calls_total offset 15m)
        labels: {severity: warning}
        annotations:
          summary: "A call of {{ $labels.method }} failed inside {{ $labels.service }}."
      # A decision that has no rule was never answered, so it says nothing about the application.
      - alert: ScreenmineRoutineUnanswered
        expr: |
          sum by (namespace, tenant, routine, revision) (increase(screenmine_answers_total{outcome!~"answered|unexplained"}[30m]))
            / sum by (namespace, tenant, routine, revision) (increase(screenmine_answers_total[30m])) > 0.2
            and sum by (namespace, tenant, routine, revision) (increase(screenmine_answers_total[30m])) >= 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.routine }}@{{ $labels.revision }} of {{ $labels.tenant }} has no answer for {{ $value | humanizePercentage }} of its cases. Has the application changed?"
