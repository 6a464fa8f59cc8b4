## gpuArray method.  See the help of repmat.

function y = repmat (a, varargin)
  [varargin{:}] = gather (varargin{:});
  counts = cellfun (@(n) n(:)', varargin, "UniformOutput", false);
  counts = max ([counts{:}], 0);
  if (! isobject (a) || isempty (counts))
    y = repmat (a, varargin{:});
    return;
  endif
  counts(end+1:2) = counts(1);
  counts(end+1:ndims (a)) = 1;
  dims = size (a, 1:numel (counts));
  if (issparse (a))
    y = cast (kron (ones (counts), a), underlyingType (a));
  elseif (all (dims == 1 | counts == 1))
    y = __gpu__ ("repmat", a, dims .* counts);
  else
    apart = reshape (a, [dims; ones(size (dims))](:)');
    y = reshape (__gpu__ ("repmat", apart, [dims; counts](:)'), dims .* counts);
  endif
endfunction
