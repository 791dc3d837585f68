// A 12-bit number as four decimal digits, by shifting and adding three.
module bcd(input [11:0] x, output reg [15:0] digits);
  integer i, d;
  always @* begin
    digits = 0;
    for (i = 11; i >= 0; i = i - 1) begin
      for (d = 0; d < 16; d = d + 4) if (digits[d +: 4] > 4) digits[d +: 4] = digits[d +: 4] + 3;
      digits = {digits[14:0], x[i]};
    end
  end
endmodule
