apiVersion: v1
kind: Namespace
metadata:
  name: tablee
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # `enforce` refuses only pods. This tells whoever applies a Deployment that its pods will be refused.
    pod-security.kubernetes.io/warn: restricted
