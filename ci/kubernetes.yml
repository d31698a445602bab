# Four shards as an Indexed Job. The image holds your app, your step files, cuestep and its system packages.
# The claim must be ReadWriteMany. Each Job writes to a folder named for its uid, so no old log is merged.
apiVersion: batch/v1
kind: Job
metadata:
  name: journeys
spec:
  completionMode: Indexed
  completions: 4
  parallelism: 4
  # A red shard is not run again, and does not stop the others.
  backoffLimitPerIndex: 0
  activeDeadlineSeconds: 1800
  template:
    spec:
      restartPolicy: Never
      # The pod's pause process then reaps what apps leave behind.
      shareProcessNamespace: true
      containers:
        - name: shard
          image: my-app-journeys
          command: [sh, -c]
          args:
            - >-
              exec npx cuestep run steps --timeout 5m
              --shard "$(expr "$JOB_COMPLETION_INDEX" + 1)/$SHARDS"
              --runs-dir "$RUNS/$CUESTEP_SUITE_ID"
          env:
            - name: SHARDS # the same as `completions`
              value: "4"
            - name: RUNS
              value: /runs
            - name: CUESTEP_SUITE_ID
              valueFrom:
                fieldRef:
                  fieldPath: metadata.labels['batch.kubernetes.io/controller-uid']
          resources:
            requests: { cpu: "2", memory: 2Gi }
          volumeMounts:
            - { name: runs, mountPath: /runs }
            - { name: shm, mountPath: /dev/shm }
      volumes:
        - name: runs
          persistentVolumeClaim: { claimName: journey-runs }
        - name: shm
          emptyDir: { medium: Memory, sizeLimit: 1Gi }
