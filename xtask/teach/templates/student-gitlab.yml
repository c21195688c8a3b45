# Shows each check in the pipeline's Tests tab.
grade:
  image: rust:1
  timeout: 30m
  script:
    - cargo xtask grade --format junit --out junit.xml
    - cargo xtask grade
  artifacts:
    when: always
    reports:
      junit: junit.xml
