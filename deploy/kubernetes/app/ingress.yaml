apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tablee
  annotations:
    # With another controller, see that it does not buffer answers, and lets one be silent for 40 s.
    nginx.ingress.kubernetes.io/proxy-buffering: "off"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "40"
spec:
  tls:
    - hosts: [tablee.example.org]
      secretName: tablee-tls
  rules:
    - host: tablee.example.org
      http:
        # Naming what is public hides /metrics with any controller.
        paths:
          - path: /
            pathType: Exact
            backend: &api
              service: {name: api, port: {name: http}}
          - {path: /v1, pathType: Prefix, backend: *api}
          - {path: /static, pathType: Prefix, backend: *api}
          - {path: /docs, pathType: Prefix, backend: *api}
          # ingress-nginx refuses a dot in a path of the other types.
          - {path: /openapi.json, pathType: ImplementationSpecific, backend: *api}
          - {path: /llms.txt, pathType: ImplementationSpecific, backend: *api}
          - {path: /client.js, pathType: ImplementationSpecific, backend: *api}
