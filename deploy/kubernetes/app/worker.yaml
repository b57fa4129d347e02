apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  selector:
    matchLabels: &labels {app.kubernetes.io/name: tablee, app.kubernetes.io/component: worker}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 15
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: *labels}
      containers:
        - name: worker
          image: tablee
          args: [worker, --health-file, /tmp/alive]
          envFrom:
            - configMapRef: {name: tablee}
            - secretRef: {name: tablee}
          resources:
            requests: {cpu: 500m, memory: 192Mi}
            limits: {memory: 512Mi}
          # Until this passes, the pod is not ready, and a rollout keeps the old worker.
          startupProbe:
            exec: &alive
              command: [sh, -c, "find /tmp/alive -newermt '30 seconds ago' | grep -q ."]
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 30
          livenessProbe:
            exec: *alive
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 1Mi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worker
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: tablee, app.kubernetes.io/component: worker}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: worker}
  # One is enough for the work, but then deadlines stand still while its node drains.
  minReplicas: 2
  maxReplicas: 20
  metrics:
    # Under the rule's 0.6, since a busy worker also waits for Redis.
    - type: Resource
      resource:
        name: cpu
        target: {type: AverageValue, averageValue: 500m}
