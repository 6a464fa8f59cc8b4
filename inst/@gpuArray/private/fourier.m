## fft, fft2, fftn and their inverses.

function y = fourier (name, x, varargin)
  symmetric = any (strcmpi (varargin, "symmetric"));
  varargin(strcmpi (varargin, "symmetric") | strcmpi (varargin, "nonsymmetric")) = [];
  args = [cellfun(@gather, varargin, "UniformOutput", false), {[], []}];
  switch (name(end))
    case "t"
      [lengths, dims] = deal (args{1}, dimension (name, x, args{2}));
    case "2"
      [lengths, dims] = deal ([args{1:2}], 1:2);
    otherwise
      [lengths, dims] = deal (args{1}(:)', 1:ndims (x));
  endswitch
  if (plainly (x) || isscalar (x) || numel (varargin) > 2 || dims(end) > ndims (x)
      || ! (isempty (lengths) || (numel (lengths) == numel (dims) && isindex (lengths))))
    y = __gpu_on_host__ (name, x, varargin{:});
    return;
  endif

  y = full (x);
  for k = 1:numel (lengths)
    y = postpad (y, lengths(k), 0, dims(k));
  endfor
  command = name(1:find (name == "t"));
  count = prod (size (y, dims));
  ## The library transforms up to three leading dimensions.
  for first = 1:3:numel (dims)
    group = dims(first:min (first + 2, end));
    if (prod (size (y)(1:min (group(1) - 1, end))) == 1 && group(end) <= 3)
      y = __gpu__ (command, y, group(end));
    else
      order = [group, 1:group(1)-1, group(end)+1:ndims(y)];
      y = ipermute (__gpu__ (command, permute (y, order), numel (group)), order);
    endif
  endfor
  if (name(1) == "i")
    y = y ./ count;
    if (symmetric)
      y = real (y);
    endif
  endif
endfunction
