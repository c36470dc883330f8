name: Moore's Nim
uuid: 1dbb6c4c-2fb4-4c8e-9c90-ee1e71aa19c1
validation: custom interactive
limits:
  memory: 256
