# kubectl apply -k deploy/kubernetes/managed-redis
# Tablée on a Redis that someone else runs. The Secret `tablee` gives its TABLEE_REDIS_URL.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tablee
resources: [../app]
