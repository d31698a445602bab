@ignore-plain-secret
Feature: Signing in

  Background:
    Given I start "../../demo/app.py" with the window "Stockroom"

  Scenario: A wrong password is refused, and the right one is not
    When I fill in:
      | User     | demo  |
      | Password | guess |
    And I click "Sign in"
    Then I should see "wrong user or password"
    But I should not see "All items"
    When I fill in:
      | User     | demo      |
      | Password | stockroom |
    And I press Enter
    Then I should see "All items" and "Green teapot"
