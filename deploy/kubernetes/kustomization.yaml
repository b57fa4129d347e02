# kubectl apply -k deploy/kubernetes
# Tablée with a Redis of its own. docs/deploy.md is the manual.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tablee
resources: [app, redis]
configMapGenerator:
  - name: tablee
    behavior: merge
    literals:
      - TABLEE_REDIS_URL=redis://redis:6379
