Feature: Notepad

  Scenario: Write a line
    Given I start "notepad" with the window "Notepad"
    When I type "Written from a journey"
    Then I should see "Written from a journey"
