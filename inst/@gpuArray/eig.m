## gpuArray method.  See the help of eig.
## On the device: values and right vectors of a finite A, which for an A that is not Hermitian needs CUDA 12.6.2
## and may give another order than Octave; a Hermitian A with a positive definite B.

function varargout = eig (a, varargin)
  if (nargin > 1 && nargout < 3 && is_definite_problem (a, varargin{:}))
    [r, failed] = chol (gpuArray (varargin{1}));
    if (! failed)
      [varargout{1:max (nargout, 1)}] = generalised (a, r, varargin(2:end));
      return;
    endif
  endif
  names_form = any (strcmpi (varargin, "matrix") | strcmpi (varargin, "vector"));
  failed = (! is_plain_matrix (a) || ! issquare (a) || nargout > 2
            || nargin != 1 + names_form + any (strcmp (varargin, "balance")) || ! all (isfinite (a), "all"));
  if (! failed && ishermitian (a))
    [vectors, failed, ~, values] = __gpu__ ("eig", a, rows (a) * (nargout > 1));
  elseif (! failed)
    [vectors, values, failed] = unsymmetric (a, nargout > 1);
  endif
  if (failed)
    [varargout{1:max (nargout, 1)}] = __gpu_on_host__ ("eig", a, varargin{:});
    return;
  elseif (any (strcmpi (varargin, "matrix")) || (nargout > 1 && ! names_form))
    values = diag (values);
  endif
  varargout = merge (nargout == 2, {vectors, values}, {values});
endfunction

## For a real A, LAPACK gives the two parts of a conjugate pair's first vector in the pair's columns.
function [vectors, values, failed] = unsymmetric (a, with_vectors)
  [~, failed, vectors, values] = __gpu__ ("eig:general", a, rows (a) * with_vectors);
  signs = sign (gather (imag (values)))';
  if (! any (signs))
    values = real (values);
  elseif (with_vectors && isreal (vectors) && ! failed)
    k = 1:rows (a);
    vectors = complex (vectors(:,k-(signs < 0)), vectors(:,k+(signs > 0)) .* signs + 0);
  endif
endfunction

function tf = is_definite_problem (a, b, varargin)
  tf = (are_floats (a, b) && issquare (a) && size_equal (a, b) && nargin < 4
        && all (strcmp (varargin, "matrix") | strcmp (varargin, "vector") | strcmp (varargin, "chol"))
        && ishermitian (a) && ishermitian (b));
endfunction

## With B = R' R, the problem is an ordinary one in R x.  As in Octave, a nearly singular B is not warned of.
function varargout = generalised (a, r, options)
  warning ("off", "Octave:nearly-singular-matrix", "local");
  c = r' \ (r' \ a)';
  [varargout{1:nargout}] = eig ((c + c') / 2, options{! strcmp(options, "chol")});
  if (nargout > 1)
    varargout{1} = r \ varargout{1};
  endif
endfunction
