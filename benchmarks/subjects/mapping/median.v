// The median of five 8-bit numbers.
module median(input [7:0] a, b, c, d, e, output [7:0] y);
  function [7:0] min(input [7:0] p, q); min = p < q ? p : q; endfunction
  function [7:0] max(input [7:0] p, q); max = p < q ? q : p; endfunction
  wire [7:0] f = max(min(a, b), min(c, d));
  wire [7:0] g = min(max(a, b), max(c, d));
  assign y = max(min(f, g), min(max(f, g), e));
endmodule
