- insert:
    - id: dsh-xiaozhi
      name: dsh-xiaozhi
      config: {}
