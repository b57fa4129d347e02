# Scales workers by the rule in deploy/rules.yml, in place of their CPU. It needs KEDA and a Prometheus.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: [worker.yaml]
patches:
  - patch: |
      $patch: delete
      apiVersion: autoscaling/v2
      kind: HorizontalPodAutoscaler
      metadata: {name: worker, namespace: tablee}
