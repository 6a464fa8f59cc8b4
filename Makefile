# Everything is written under build/.
#   demo, test, bench [FILTER=regexp], lint, dist, clean
#   sanitize       the back-end comparison under compute-sanitizer
#   test-asan      the C tests under AddressSanitizer and UBSan
#   test-octave10  the tests on conda-forge's Octave 10
#   check-cuda12   compiles against conda-forge's build of the oldest toolkit supported (needs GCC <= 12)
MKOCTFILE ?= mkoctfile
BUILD ?= build
export BUILD FILTER
C_TESTS = test_library test_allocations test_fuzz compare_backends
CUDA12 = cuda-version=12.1 cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static cuda-driver-dev cuda-nvrtc-dev \
  libcublas-dev libcufft-dev libcusolver-dev libcusparse-dev

.PHONY: demo test bench sanitize lint dist clean test-asan test-octave10 check-cuda12 setup compile install

demo: install
	@tools/octave --path demos 'poisson_3d'

test: install
	@tools/install-missing test
	@tests/run

bench: install peers
	@tools/octave --path bench 'run_benchmarks (getenv ("FILTER"))'

sanitize: compile
	@tests/sanitize

test-asan: setup
	OCTAVE_GPU_CUDA=off cmake -S . -B $(BUILD)/asan -DMKOCTFILE=$(MKOCTFILE) -DGPU_TESTS=ON -DGPU_SANITIZE=ON
	cmake --build $(BUILD)/asan --parallel $(shell nproc) --target $(C_TESTS)
	cd $(BUILD)/asan && for test in $(C_TESTS); do LD_LIBRARY_PATH=. OCTAVE_GPU_BACKEND=cpu ./$$test || exit; done

test-octave10:
	OCTAVE_GPU_CUDA=off tools/with-conda octave10 'octave=10 cxx-compiler' \
	  $(MAKE) test BUILD=$(BUILD)/octave10 CMAKE_FLAGS=

check-cuda12: setup
	tools/with-conda cuda12 '$(CUDA12)' sh -c 'CUDAARCHS="60;90" CUDACXX=$$CONDA_PREFIX/bin/nvcc \
	  cmake -S . -B $(BUILD)/cuda12 && \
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
