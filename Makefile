# Everything is written under build/, except what `fetch` brings.
#   demo, test, bench [FILTER=regexp], lint, dist, clean
#   fetch            where there is an NVIDIA driver, a toolkit if none works, and cuDSS; demo and test do this
#   pictures         renews the manual's pictures and its chart, in docs/
#   sanitize         the back-end comparison under compute-sanitizer
#   test-small-card  the same comparison on this GPU as if it were a small one, all from the oldest PTX
#   test-asan        the C tests under AddressSanitizer and UBSan
#   test-octave      the Octave tests alone, of the files that match FILTER; test-octave8 and 10 on conda-forge's
#   check-install8   pkg install, test and uninstall on conda-forge's Octave 8; check-install10 likewise
#   check-fetch      fetches a toolkit with the system's hidden, and installs with it [DRIVER=13.0 CARD=8.6]
#   check-cuda12     compiles against the oldest toolkit supported (needs GCC <= 12)
DRIVER ?= 13.0
CARD ?= 8.6
MKOCTFILE ?= mkoctfile
BUILD ?= build
export BUILD FILTER
C_TESTS = compare_backends test_allocations test_fuzz test_library

.PHONY: demo test bench pictures sanitize lint dist clean test-asan test-octave test-octave8 test-octave10 test-small-card check-cuda12 check-fetch \
  setup fetch compile install

# The steps of a target run in order. The builds inside them use all cores.
.NOTPARALLEL:

demo: fetch install
	@tools/octave --path demos 'poisson_3d'

test: fetch install
	@tools/install-missing test
	@tests/run

bench: install peers
	@tools/octave --path bench 'run_benchmarks (getenv ("FILTER"))'

pictures: install
	mkdir -p docs/pictures
	DEMO_PICTURES=docs/pictures tools/octave --path demos 'addpath tools; make_pictures'

sanitize: compile
	@tests/sanitize

test-small-card:
	CUDAARCHS=75-virtual $(MAKE) compile BUILD=$(BUILD)/small-card CMAKE_FLAGS=-DGPU_SMALL_CARD=ON
	OCTAVE_GPU_BACKEND=cuda OCTAVE_GPU_MEMORY_LIMIT=4e9 $(BUILD)/small-card/stage/bin/compare_backends

test-asan: setup
	OCTAVE_GPU_CUDA=off cmake -S . -B $(BUILD)/asan -DMKOCTFILE=$(MKOCTFILE) -DGPU_TESTS=ON -DGPU_SANITIZE=ON
	cmake --build $(BUILD)/asan --parallel $(shell nproc) --target $(C_TESTS)
	cd $(BUILD)/asan && printf './%s\n' $(C_TESTS) | \
	  LD_LIBRARY_PATH=. OCTAVE_GPU_BACKEND=cpu OMP_WAIT_POLICY=passive xargs -P 2 -n 1 env

test-octave8 test-octave10: test-octave%:
	OCTAVE_GPU_CUDA=off tools/with-conda octave$* 'octave=$* cxx-compiler' \
	  $(MAKE) test-octave BUILD=$(BUILD)/octave$* CMAKE_FLAGS=-DGPU_TESTS=OFF

test-octave: install
	@tools/octave --path tests/octave/support 'run_tests (getenv ("FILTER"))'

# The pkg of Octave 8 and 10 installs no folder, so there a clone goes through its archive.
check-install%: dist
	OCTAVE_GPU_CUDA=off tools/with-conda octave$* 'octave=$* cxx-compiler' tests/check-install $(BUILD)/gpu.tar.gz

check-fetch: setup dist
	tests/check-fetch $(BUILD)/gpu.tar.gz $(DRIVER) $(CARD)

# Only conda-forge has this nvcc, and only NVIDIA's wheels are sure to have the libraries' headers.
check-cuda12: setup
	python3 -m pip install --quiet --upgrade --target $(BUILD)/wheels12 'cuda-toolkit[nvrtc,cublas,cufft,cusolver,cusparse]==12.0.*'
	CPATH=$$(realpath $(BUILD)/wheels12/nvidia/*/include | paste -sd:) CUDAARCHS='60;90' \
	  tools/with-conda cuda12 'cuda-version=12.0 cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static' sh -c \
	  'cmake -S . -B $(BUILD)/cuda12 -DCMAKE_CUDA_COMPILER=$$CONDA_PREFIX/bin/nvcc && \
	  cmake --build $(BUILD)/cuda12 --parallel $(shell nproc) --target octave_gpu_cuda'

lint: compile
	@tools/lint

dist:
	mkdir -p $(BUILD)
	git archive --prefix=gpu/ -o $(BUILD)/gpu.tar.gz HEAD

clean:
	rm -rf $(BUILD)

setup:
	@tools/install-missing

fetch:
	@tools/cuda/fetch

# $(BUILD)/stage/gpu is the package with its binaries built, and bin/ beside it has the C programs.
compile: setup
	cmake -S . -B $(BUILD)/cmake -DMKOCTFILE=$(MKOCTFILE) -DGPU_TESTS=ON $(CMAKE_FLAGS)
	cmake --build $(BUILD)/cmake --parallel $(shell nproc)
	rm -rf $(BUILD)/stage/gpu
	mkdir -p $(BUILD)/stage/gpu
	cp -R COPYING DESCRIPTION INDEX NEWS inst $(BUILD)/stage/gpu
	cmake --install $(BUILD)/cmake --prefix $(BUILD)/stage/gpu >/dev/null

install: compile
	@tools/install-package $(BUILD)/stage/gpu

.PHONY: peers
peers: compile
	cmake --build $(BUILD)/cmake --target peers
