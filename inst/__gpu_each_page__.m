## -*- texinfo -*-
## @deftypefn {} {[@dots{}] =} __gpu_each_page__ (@var{f}, @dots{})
## Internal function: call @var{f} for each page of the arrays, which are broadcast.
## @end deftypefn

function varargout = __gpu_each_page__ (f, varargin)
  numbers = cellfun (@(X) reshape (1:prod (size (X)(3:end)), [1, 1, size(X)(3:end)]), varargin,
                     "UniformOutput", false);
  common = 0;
  for n = numbers
    common = common .* n{1};
  endfor
  numbers = cellfun (@(n) n + common, numbers, "UniformOutput", false);
  results = cell (max (nargout, 1), max (numel (common), 1));
  for p = 1:columns (results)
    if (isempty (common))
      pages = cellfun (@(X) eye (rows (X), columns (X), underlyingType (X)), varargin, "UniformOutput", false);
    else
      pages = cellfun (@(X, n) X(:,:,n(p)), varargin, numbers, "UniformOutput", false);
    endif
    [results{:,p}] = f (pages{:});
  endfor
  for k = 1:rows (results)
    stack = cat (3, results{k,:})(:,:,1:numel (common));
    varargout{k} = reshape (stack, [rows(stack), columns(stack), size(common)(3:end)]);
    if (any (cellfun (@isgpuarray, varargin)))
      varargout{k} = gpuArray (varargout{k});
    endif
  endfor
endfunction
