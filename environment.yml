# The tools and libraries that ./dev fetches into .env.
channels:
  - conda-forge
dependencies:
  - meson=1.12
  - ninja=1.13
  - pkg-config=0.29
  - libhwy=1.4.0
  - catch2=3.6.0 # later builds crash at start or need a newer libstdc++ than gcc 12's
  - python=3.12
  - uv=0.12
