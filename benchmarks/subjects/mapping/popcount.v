// The number of ones among 64 bits.
module popcount(input [63:0] x, output reg [6:0] y);
  integer i;
  always @* begin
    y = 0;
    for (i = 0; i < 64; i = i + 1) y = y + x[i];
  end
endmodule
