## -*- texinfo -*-
## @deftypefn {} {@var{S} =} __gpu_join_sparse__ (@var{dim}, @var{m}, @var{n}, @dots{})
## Internal function: join matrices along @var{dim} into a sparse gpuArray of
## size @var{m} by @var{n}.
## @end deftypefn

function S = __gpu_join_sparse__ (dim, m, n, varargin)
  triplets = cell (3, numel (varargin));
  start = 0;
  for k = 1:numel (varargin)
    [triplets{:,k}] = __gpu__ ("find:columns", gpuArray (varargin{k}));
    triplets{dim,k} += start;
    start += size (varargin{k}, dim) * ! isempty (varargin{k});
  endfor
  S = sparse (vertcat (triplets{1,:}), vertcat (triplets{2,:}), vertcat (triplets{3,:}), m, n);
endfunction
