site_name: werdict
site_description: Fast, exact scoring for speech recognition
strict: true
# The pages then also open from the disk.
use_directory_urls: false
hooks: [tools/manual_hooks.py]

theme:
  name: material
  font: false
  features: [navigation.sections, content.code.copy]

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            filters:
              - "!^_"
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false

nav:
  - Home: index.md
  - Start:
      - installing.md
      - getting-started.md
      - concepts.md
      - recipes.md
      - moving-from-jiwer.md
      - moving-from-bewer.md
  - Scoring:
      - normalizers.md
      - scoring.md
      - command.md
      - files.md
      - meetings.md
      - reports.md
      - large-corpora.md
  - The Dataset framework:
      - datasets.md
      - pipelines.md
      - metrics.md
  - Reference:
      - reference/scoring.md
      - reference/jiwer.md
      - reference/meetings.md
      - reference/datasets.md
      - reference/metrics.md
      - reference/reporting.md
  - About:
      - limits.md
      - speed.md
      - architecture.md
      - CHANGELOG.md
